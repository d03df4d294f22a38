"""An organiser and their guests at a game night on the stand-in."""

from data import nights
from tests.loopback.people import Party, buttons
from tests.loopback.process import until
from tests.loopback.world import EVERYDAY_PERMISSIONS

_WITH_CREATE_EVENTS = str(int(EVERYDAY_PERMISSIONS) | 1 << 44)


class Evening(Party):
    def __init__(self, discord, guild_id, count):
        super().__init__(discord, guild_id, count)
        discord.moderators.add(self.people[0])

    def button(self, action):
        return next(each for each in buttons(self.posts[0]) if each["custom_id"].endswith(action))

    async def plan(self, **options):
        self.discord.app_permissions = _WITH_CREATE_EVENTS
        await self.command(self.people[0], "aggravation night", when="in 30 minutes", **options)
        await until(lambda: self.posts, what="the night's post")
        self.night_id = int(self.button("join")["custom_id"].split(":")[2])
        for user_id in self.people:
            await self.tap(user_id, self.posts[0], self.button("join"))

    async def send_start(self):
        return await self.send_tap(self.people[0], self.posts[0], self.button("start"))

    def stored(self, bot):
        return bot.query(lambda db: nights.get(db, self.night_id))

    @property
    def is_dealt(self):
        return all(map(self.dms, self.people))

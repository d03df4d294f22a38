"""What the practice table adds to simcord's page, so that the visitor's turn stays on a phone's screen."""

# The board above the turn changes height with every move, and simcord holds the board still, not the turn.
_FOLLOW_THE_TURN = """
{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  let newest = null, tapped = null;

  const show = () => {
    if (messages.lastElementChild !== newest) [newest, tapped] = [messages.lastElementChild, null];
    const message = tapped?.isConnected ? tapped : newest;
    // The picture comes last, so it is what a tall message loses.
    message?.scrollIntoView({ block: message.offsetHeight > timeline.clientHeight ? "start" : "end" });
  };
  const follow = () => {
    show();
    // Again after simcord's own correction, which comes a frame later.
    requestAnimationFrame(() => requestAnimationFrame(show));
  };

  messages.addEventListener("click", ({ target }) => {
    if (target.closest(".message-components")) tapped = target.closest(".channel-message");
  }, { capture: true });
  new ResizeObserver(follow).observe(messages);
  new MutationObserver(follow).observe(messages, { childList: true, subtree: true });
}
"""
_NO_TOOLBAR_ON_A_PHONE = "@media (max-width: 600px) { #toolbar { display: none; } }"

ADDITIONS = {"/app.js": _FOLLOW_THE_TURN, "/preview.css": _NO_TOOLBAR_ON_A_PHONE}

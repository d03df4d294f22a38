"""Places that people name as their time zone, and that the zone data and CLDR lack."""

OTHER_NAMES = {
    "GB": "UK, Britain, Great Britain, England, Scotland, Wales, Manchester, Birmingham, Glasgow, Edinburgh",
    "US": "US, USA, America, Washington, Florida",
    "AE": "UAE",
    "NZ": "NZ, Wellington",
    "DE": "München, Munich, Hamburg, Köln, Cologne, Frankfurt, Stuttgart, Düsseldorf, Leipzig, Bayern",
    "CH": "Bern, Basel, Genf, Genève, Geneva",
    "FR": "Lyon, Marseille, Toulouse, Lille, Bordeaux, Nantes, Nice",
    "NL": "Holland, Rotterdam, Den Haag, The Hague, Utrecht, Eindhoven, Groningen",
    "BE": "Antwerpen, Antwerp, Gent, Liège",
    "IN": "Mumbai, Delhi, New Delhi, Bangalore, Chennai",
    "PT": "PT",
    "Europe/Lisbon": "Porto",
    "Europe/Madrid": "Barcelona, Valencia, Sevilla, Bilbao, Málaga, Zaragoza, Córdoba, Granada, Mérida",
    "Asia/Shanghai": "Beijing",
    "America/New_York": "NYC, New York City, New Jersey, Boston, Miami, Atlanta, Philadelphia, Georgia",
    "America/Chicago": "Texas, Houston, Dallas, Illinois, Minneapolis, Birmingham",
    "America/Denver": "Colorado, Utah",
    "America/Los_Angeles": "LA, California, San Francisco, San Diego, Seattle, Oregon, Las Vegas",
    "America/Toronto": "Ontario, Québec, Ottawa",
    "America/Vancouver": "Victoria",
    "America/Mexico_City": "CDMX, Guadalajara, Puebla",
    "America/Puerto_Rico": "San Juan",
    "America/Caracas": "Valencia, Mérida",
    "America/Sao_Paulo": "Rio, Rio de Janeiro, Belo Horizonte, Porto Alegre, Curitiba, Salvador",
}
"""By country or zone. Some, such as Georgia and Granada, are here because CLDR knows only a namesake."""

LIKELIEST = {
    "en": ("America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles", "Europe/London"),
    "de": ("Europe/Berlin",),
    "es": ("America/Mexico_City", "Europe/Madrid", "America/Bogota", "America/Argentina/Buenos_Aires"),
    "fr": ("Europe/Paris", "America/Toronto"),
    "nl": ("Europe/Amsterdam",),
    "pt_BR": ("America/Sao_Paulo", "America/Manaus", "Europe/Lisbon"),
}
"""Where most speakers of a language live, for a town that no list has."""

"""The languages in which the names of months and countries are read."""

# English comes first: it settles most look-ups, and each further language takes time to load.
LANGUAGES = (
    *("en", "de", "fr", "es", "it", "pt", "nl", "pl", "ru", "ja", "zh", "sv", "da", "nb", "fi", "cs", "sk", "hu"),
    *("ro", "tr", "el", "uk", "bg", "hr", "ko", "zh_Hant", "ar", "he", "id", "vi", "th"),
)

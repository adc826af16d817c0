"""Splits a server's URL, and refuses one whose password has spilled into its other parts."""

from urllib.parse import SplitResult, parse_qsl, urlsplit

ENCODE_PASSWORD = (
    "This is not a valid URL. Percent-encode any special character in the password: "
    "/ is %2F, ? is %3F, # is %23 and @ is %40."
)


class UrlError(ValueError):
    """A URL cannot be used. The message is safe to print."""


def split_url(url: str) -> tuple[SplitResult, dict[str, str]]:
    """The URL's parts, and the parameters of its query."""
    try:
        parts = urlsplit(url)
    except ValueError:  # Its message may quote the password.
        raise UrlError(ENCODE_PASSWORD) from None
    parameters = dict(parse_qsl(parts.query, keep_blank_values=True))
    # An unescaped / ? or # ends the host part early, so the @ after the password turns up further on.
    ends_early = ":" in parts.netloc and "@" not in parts.netloc
    values = [value for name, value in parameters.items() if name not in ("user", "username", "password")]
    if (
        "#" in url
        or (parts.netloc and "@" in parts.path)
        or any("@" in name for name in parameters)
        or (ends_early and any("@" in value for value in values))
    ):
        raise UrlError(ENCODE_PASSWORD)
    return parts, parameters

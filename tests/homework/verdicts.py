"""What a check said, in a word."""


def verdict(check, *arguments, **options):
    """Give "right", or the name of the mistake."""
    try:
        assert check(*arguments, **options) is None
    except AssertionError as error:
        return error.mistake
    return "right"

"""Counting in letters and other digits, as page labels and list items do."""

_ROMAN = dict(
    zip(
        ["m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"],
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        strict=True,
    )
)
_ALPHABETS = {
    "a": "abcdefghijklmnopqrstuvwxyz",
    "أ": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "ابجد": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
    "א": "אבגדהוזחטיכלמנסעפצקרשת",
    "क": "कखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह",
    "अ": "अआइईउऊऋएऐओऔ",
}
_LARGEST = 5000


def numeral(number: int, system: str) -> str:
    """`number` in the system that starts with `system`: 1, १, i, I, a, A, or the first letter of another alphabet."""
    if system == "१":
        return str(number).translate(str.maketrans("0123456789", "०१२३४५६७८९"))
    if system == "1" or not 0 < number < _LARGEST:
        return str(number)
    if system.lower() == "i":
        found = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            found += letters * times
    else:
        rounds, place = divmod(number - 1, len(alphabet := _ALPHABETS[system.lower()]))
        found = alphabet[place] * (rounds + 1)
    return found.upper() if system.isupper() else found

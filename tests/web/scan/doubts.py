"""Makes the scanner unsure of chosen cards, whatever its models would say."""

from dataclasses import replace

from collection.scanner import scan


def doubt(monkeypatch, numbers):
    read = scan.read_cards

    def read_with_doubts(*arguments, **options):
        readings = read(*arguments, **options)
        return [replace(r, sure=False) if r.number in numbers else r for r in readings]

    monkeypatch.setattr(scan, "read_cards", read_with_doubts)

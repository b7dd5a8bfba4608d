"""Sort a sailing's bookings for rebooking: python rebooking_order.py < bookings.csv"""

import csv
import sys

PRIORITIES = ["medical", "livestock", "supplies", "resident", "visitor"]


def main() -> None:
    bookings = list(csv.DictReader(sys.stdin))
    bookings.sort(key=lambda booking: (PRIORITIES.index(booking["category"]), booking["booked_at"]))
    for booking in bookings:
        print(booking["reference"], booking["category"], booking["metres"], sep="\t")


if __name__ == "__main__":
    main()

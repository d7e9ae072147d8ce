/* Copyright 2026 Zebra Books. */
package billing;

/** What a customer owes. It is sent by post. */
class Invoice {
    private int cents;

    /** Adds a line. */
    void addLine(int price) {
        cents += price;
    }

    void settle(int paid) {
        if (paid < cents) {
            throw new IllegalStateException("Short by " + (cents - paid) + " so nothing was booked");
        }
        cents = 0;
    }
}

package billing;

/** Short of a ruling, nothing that was booked is taxed twice. Booked, short, nothing: all the same. */
class Tax {
    static int roundedVATAmount(int cents) {
        return cents / 5;
    }
}

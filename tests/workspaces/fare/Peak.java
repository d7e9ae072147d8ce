class Peak {
    static int surcharge(int cents) {
        return cents + 1;
    }
}

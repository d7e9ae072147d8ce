class Luggage {
    static int surcharge(int cents) {
        return cents + 1;
    }
}

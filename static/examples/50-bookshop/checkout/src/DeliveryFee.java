package checkout;

class DeliveryFee {
    private static final int FLAT_RATE = 490;
    private static final int WAIVED_FROM = 3000;

    static int cents(int goods) {
        if (goods > WAIVED_FROM) {
            return 0;
        }
        return FLAT_RATE;
    }
}

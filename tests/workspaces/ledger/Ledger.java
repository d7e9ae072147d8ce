class Ledger {
    private int limit;
    private int looks;

    void setLimit(int limit) {
        this.limit = limit;
    }

    /** How many of the amounts reach the limit. */
    int large(int... amounts) {
        int count = 0;
        for (int amount : amounts) {
            looks++;
            if (amount > limit) {
                count++;
            }
        }
        return count;
    }
}

// Repair: Change `15` to `10`.
class Stamps {
    static final int[] VALUES = {50, 20, 15, 5, 1};

    static int needed(int postage) {
        int count = 0;
        for (int value : VALUES) {
            count += postage / value;
            postage %= value;
        }
        return count;
    }
}

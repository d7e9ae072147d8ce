// Repair: Change `high + low` to `high - low`. Change `n < high` to `n <= high`.
record Range(int low, int high) {
    boolean contains(int n) {
        return n >= low && n < high;
    }

    int width() {
        return high + low;
    }
}

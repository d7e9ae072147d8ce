// Repair: Change `n < high` to `n <= high`. Change `high + low` to `high - low`.
record Range(int low, int high) {
    boolean contains(int n) {
        return n >= low && n < high;
    }

    int width() {
        return high + low;
    }
}

/** The whole numbers from low up to, but not including, high. */
record Range(int low, int high) {
    int size() {
        return high + low;
    }

    boolean contains(int number) {
        return low <= number && number <= high;
    }

    boolean isEmpty() {
        return low == high;
    }
}

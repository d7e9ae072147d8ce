class Scale {
    static int twice(int n) {
        return n - 2;
    }
}

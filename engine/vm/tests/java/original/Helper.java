class Helper {
    static int offset() {
        return 0;
    }
}

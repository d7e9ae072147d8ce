class Helper {
    static int[] padding = {30};

    static int offset() {
        return padding[0];
    }
}

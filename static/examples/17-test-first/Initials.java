class Initials {
    /** The first letter of each word, in capitals. */
    static String of(String name) {
        return "";
    }
}

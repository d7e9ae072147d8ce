class Names {
    static String initials(String name) {
        return name;
    }
}

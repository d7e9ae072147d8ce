class Prices {
    /** The cents in a price such as "3.50" or "4". */
    static int cents(String price) {
        String[] parts = price.split("\\.");
        return 100 * Integer.parseInt(parts[0]) + Integer.parseInt(parts[1]);
    }
}

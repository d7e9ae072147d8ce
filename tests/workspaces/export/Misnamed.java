package shop;

/** javac wants this in shop/Prices.java. */
public class Prices {
    public static String label(int cents) {
        return cents / 100 + " €";
    }
}

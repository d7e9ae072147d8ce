// Repair: A `String` never changes: `trim` gives a new one, which is thrown away here. Assign it to `text`.
public class Discarded {
    static String quoted(String text) {
        text.trim();
        return "'" + text + "'";
    }

    public static void main(String[] args) {
        assert quoted(" a ").equals("'a'");
    }
}

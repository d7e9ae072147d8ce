// Repair: Change `text.trim()` to `text = text.trim()`.
public class Discarded {
    static String quoted(String text) {
        text.trim();
        return "'" + text + "'";
    }

    public static void main(String[] args) {
        assert quoted(" a ").equals("'a'");
    }
}

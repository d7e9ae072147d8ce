// Repair: Move `line += "|";` out of, and below, `for (int i = 0; i < width; i++) …`.
public class Brace {
    static String bar(int width) {
        String line = "";
        for (int i = 0; i < width; i++) {
            line += "#";
            line += "|";
        }
        return line;
    }

    public static void main(String[] args) {
        assert bar(1).equals("#|");
        assert bar(3).equals("###|");
        assert bar(0).equals("|");
    }
}

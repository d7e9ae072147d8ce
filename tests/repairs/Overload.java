// Repair: Change `text.indexOf(',')` to `text.indexOf(',', start)`.
public class Overload {
    static int nextComma(String text, int start) {
        return text.indexOf(',');
    }

    public static void main(String[] args) {
        assert nextComma("a,b,c", 0) == 1;
        assert nextComma("a,b,c", 2) == 3;
        assert nextComma("a,bcd,e,f", 6) == 7;
    }
}

// Repair: Change `a - a` to `a + a`. Change `a` to `b`.
public class TwoSchemas {
    static long combine(long a, long b) {
        return 10 * (a - a);
    }

    public static void main(String[] args) {
        assert combine(1, 5) == 60;
        assert combine(7, 3) == 100;
        assert combine(-4, 20) == 160;
    }
}

// Repair: Change `to - from` to `Math.floorMod(to - from, 7)`.
public class Modulus {
    static int daysUntil(int from, int to) {
        return to - from;
    }

    public static void main(String[] args) {
        assert daysUntil(1, 4) == 3;
        assert daysUntil(5, 1) == 3;
        assert daysUntil(6, 0) == 1;
        assert daysUntil(3, 2) == 6;
        assert daysUntil(2, 2) == 0;
    }
}

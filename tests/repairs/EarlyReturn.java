// Repair: Add `if (count == 0) return 0;` before `return total / count;`.
public class EarlyReturn {
    static int share(int total, int count) {
        return total / count;
    }

    public static void main(String[] args) {
        assert share(6, 3) == 2;
        assert share(7, -1) == -7;
        assert share(5, 1) == 5;
        assert share(9, 0) == 0;
        assert share(-4, 0) == 0;
    }
}

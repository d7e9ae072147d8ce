// Repair: Change `Math.pow(exponent, base)` to `Math.pow(base, exponent)`.
public class Swap {
    static double power(int base, int exponent) {
        return Math.pow(exponent, base);
    }

    public static void main(String[] args) {
        assert power(2, 3) == 8;
        assert power(10, 2) == 100;
    }
}

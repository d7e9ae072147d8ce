// Repair: Change `int i = 0; i < digits.length; i++` to `int i = digits.length - 1; i >= 0; i--`.
public class Reversed {
    /** The digits are stored with the lowest first. */
    static int value(int... digits) {
        int value = 0;
        for (int i = 0; i < digits.length; i++) {
            value = 10 * value + digits[i];
        }
        return value;
    }

    public static void main(String[] args) {
        assert value(3, 2, 1) == 123;
        assert value(7) == 7;
        assert value(0, 5, 0, 9) == 9050;
    }
}

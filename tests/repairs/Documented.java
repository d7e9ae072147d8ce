// Repair: Add `if (isMember && total >= 35) return true;` before `return total >= 50;`.
public class Documented {
    /** Delivery is free from 50 euros, and for members from 35. */
    static boolean isFree(int total, boolean isMember) {
        return total >= 50;
    }

    public static void main(String[] args) {
        assert isFree(50, false) && isFree(80, false);
        assert !isFree(49, false) && !isFree(35, false);
        assert isFree(35, true) && isFree(42, true);
        assert !isFree(34, true) && !isFree(3, true);
    }
}

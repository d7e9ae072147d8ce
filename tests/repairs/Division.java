// Repair: Both sides are whole numbers, so this division drops the fraction before the result becomes a double. Divide as doubles.
public class Division {
    static double mean(int sum, int count) {
        return sum / count;
    }

    public static void main(String[] args) {
        assert mean(4, 2) == 2;
        assert mean(3, 2) == 1.5;
    }
}

// Repair: Change `sum / count` to `(double) sum / count`.
public class Division {
    static double mean(int sum, int count) {
        return sum / count;
    }

    public static void main(String[] args) {
        assert mean(4, 2) == 2;
        assert mean(3, 2) == 1.5;
    }
}

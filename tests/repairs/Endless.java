// Repair: Change `n % 10` to `n / 10`.
public class Endless {
    static int digits(int n) {
        int count = 0;
        while (n > 0) {
            n = n % 10;
            count++;
        }
        return count;
    }

    public static void main(String[] args) {
        assert digits(7) == 1;
        assert digits(4321) == 4;
    }
}

// Repair: Change `i < n` to `i <= n`.
public class Operator {
    static int factorial(int n) {
        int product = 1;
        for (int i = 2; i < n; i++) {
            product *= i;
        }
        return product;
    }

    public static void main(String[] args) {
        assert factorial(1) == 1;
        assert factorial(3) == 6;
        assert factorial(5) == 120;
    }
}

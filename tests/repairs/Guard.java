// Repair: Run `sum += number;` only if `number > limit`.
public class Guard {
    static int sumAbove(int[] numbers, int limit) {
        int sum = 0;
        for (int number : numbers) {
            sum += number;
        }
        return sum;
    }

    public static void main(String[] args) {
        assert sumAbove(new int[] {5, 6}, 2) == 11;
        assert sumAbove(new int[] {5, 3, 9, 4}, 4) == 14;
        assert sumAbove(new int[] {-3, -8}, -5) == -3;
    }
}

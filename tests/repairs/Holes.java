// Repair: Write `number > best`. Write `number`.
public class Holes {
    static int largest(int[] numbers) {
        int best = numbers[0];
        for (int number : numbers) {
            if (number ?? best) {
                best = ??;
            }
        }
        return best;
    }

    public static void main(String[] args) {
        assert largest(new int[] {3, 9, 4}) == 9;
        assert largest(new int[] {-3, -9, -1, -4}) == -1;
    }
}

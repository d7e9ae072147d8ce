// Repair: Change `return Math.floorMod(column + steps, width)` to `return Math.floorMod(column + steps * stride - 1, width) + 1`.
public class Donor {
    static int down(int row, int steps, int stride, int height) {
        return Math.floorMod(row + steps * stride - 1, height) + 1;
    }

    static int right(int column, int steps, int stride, int width) {
        return Math.floorMod(column + steps, width);
    }

    public static void main(String[] args) {
        assert down(8, 1, 2, 10) == 10;
        assert right(8, 1, 2, 10) == 10;
        assert right(1, 3, 4, 7) == 6;
        assert right(2, -1, 5, 9) == 6;
    }
}

// Repair: Change `x < maxX` to `y < maxY`.
public class Twins {
    static int freeSides(int x, int y, int maxX, int maxY) {
        int free = 0;
        if (x < maxX) free++;
        if (x > 0) free++;
        if (x < maxX) free++;
        if (y > 0) free++;
        return free;
    }

    public static void main(String[] args) {
        assert freeSides(1, 1, 5, 3) == 4;
        assert freeSides(5, 1, 5, 3) == 3;
        assert freeSides(2, 3, 5, 3) == 3;
        assert freeSides(4, 4, 4, 9) == 3;
        assert freeSides(0, 0, 0, 0) == 0;
    }
}

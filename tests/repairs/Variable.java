// Repair: Change `width` to `height`.
public class Variable {
    static int perimeter(int width, int height) {
        int across = 2 * width;
        return across + 2 * width;
    }

    public static void main(String[] args) {
        assert perimeter(3, 3) == 12;
        assert perimeter(2, 5) == 14;
        assert perimeter(7, 1) == 16;
    }
}

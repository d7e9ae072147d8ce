public class Stairs {
    static int ways(int stairs) {
        if (stairs < 0) {
            return 0;
        }
        if (stairs == 0) {
            return 1;
        }
        return ways(stairs - 1) + ways(stairs - 2);
    }
}

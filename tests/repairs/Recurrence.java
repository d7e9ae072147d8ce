// Repair: Write `ways[i - 2] + ways[i - 1]`.
public class Recurrence {
    static int climbs(int stairs) {
        int[] ways = new int[stairs + 2];
        ways[0] = 1;
        ways[1] = 1;
        for (int i = 2; i <= stairs; i++) {
            ways[i] = ??;
        }
        return ways[stairs];
    }

    public static void main(String[] args) {
        assert climbs(2) == 2 && climbs(4) == 5 && climbs(7) == 21 && climbs(10) == 89;
    }
}

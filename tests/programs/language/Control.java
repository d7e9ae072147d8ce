import java.util.List;

public class Control {
    static boolean say(String text, boolean value) {
        System.out.print(text);
        return value;
    }

    static int firstSquareOver(int limit) {
        for (int i = 0; ; i++) {
            if (i * i > limit) return i;
        }
    }

    public static void main(String[] args) {
        outer:
        for (int i = 0, j = 9; i < j; i++, j--) {
            int k = 0;
            do {
                if (k == 1) continue;
                if (i == 1) continue outer;
                if (i == 3) break outer;
                System.out.print(i + ":" + k + " ");
            } while (++k < 3);
        }
        block:
        {
            if (say("a", true) && !(say("b", false) || say("c", true))) break block;
            if (say("d", false) ? say("e", true) : say("f", true) && say("g", true)) break block;
            say("never", true);
        }
        System.out.println();

        int assigned;
        long wide;
        if (args.length == 0 && (assigned = 4) > 0) System.out.println(assigned);
        while (true) {
            String inner = "x";
            wide = inner.length();
            break;
        }
        if (false) System.out.println(assigned);
        final int constant;
        if (wide > 0) constant = 1;
        else constant = 2;
        System.out.println(wide + constant + firstSquareOver(50));

        int[][] grid = new int[2][3], ragged = new int[2][];
        int flat[] = {1, 2,}, single = 3;
        ragged[0] = flat;
        for (int[] row : grid) for (double cell : row) System.out.print(cell);
        for (long number : List.of(1, 2)) System.out.print(number);
        for (Object boxed : flat.clone()) System.out.print(boxed);
        System.out.println(" " + ragged[1] + single);

        try {
            assert wide == 1;
            assert wide == 2 : wide;
        } catch (AssertionError e) {
            System.out.println("assertion " + e.getMessage());
        }
    }
}

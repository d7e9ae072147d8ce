import java.lang.reflect.Array;
import java.util.Arrays;

/** Array copies, clones and remainders, often enough for compiled code to do them. */
public class Copying {
    static String copy(Object from, int start, Object to, int place, int count) {
        try {
            System.arraycopy(from, start, to, place, count);
            return "";
        } catch (RuntimeException e) {
            return e.getClass().getSimpleName();
        }
    }

    public static void main(String[] args) {
        int hash = 0;
        long bits = 0;
        for (int round = 0; round < 6000; round++) {
            int length = round % 7 == 0 ? 300 : 24, start = round % 11 - 1, place = round % 13 - 1;
            int count = round % 17 == 0 ? length - 12 : round % 19 - 1;
            byte[] bytes = new byte[length];
            int[] ints = new int[length];
            Object[] objects = new Object[length];
            for (int i = 0; i < length; i++) objects[i] = ints[i] = bytes[i] = (byte) (i + round);
            Object[] arrays = {bytes, ints, objects, ints.clone(), new String[length], null, "text"};
            String outcome = copy(bytes, start, bytes, place, count) + copy(ints, start, ints, place, count)
                    + copy(objects, start, objects, place, count)
                    + copy(arrays[round % 7], start, arrays[round / 7 % 7], place, count);
            int[][] grid = new int[round % 5][round % 300];
            Object made = Array.newInstance(String.class, round % 9);
            hash = 31 * hash + outcome.hashCode() + Arrays.deepHashCode(new Object[] {arrays, grid, made});
            double zero = round % 2, odd = zero / zero - round % 2.5 + (float) round % (float) zero;
            bits = 31 * bits + Double.doubleToLongBits(odd) + Double.doubleToLongBits(Math.abs(-odd));
        }
        System.out.println(hash + " " + bits);
    }
}

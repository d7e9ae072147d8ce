import java.util.*;

public class Main {
    static double median(int[] v) {
        Arrays.sort(v);
        int mid = v.length / 2;
        if (v.length % 2 == 1) {
            return v[mid];
        }
        return (v[mid - 1] + v[mid]) / 2.0;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Count: ");
        int count = in.nextInt();
        int[] values = new int[count];
        System.out.print("Values: ");
        for (int i = 0; i < count; i++) values[i] = in.nextInt();
        System.out.println("Median = " + median(values));
    }
}

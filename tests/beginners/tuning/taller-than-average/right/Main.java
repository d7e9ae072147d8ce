import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        System.out.print("Number of players: ");
        int n = Integer.parseInt(in.readLine());
        System.out.print("Heights: ");
        String[] parts = in.readLine().split(" ");
        int[] heights = new int[n];
        double sum = 0;
        for (int i = 0; i < n; i++) {
            heights[i] = Integer.parseInt(parts[i]);
            sum += heights[i];
        }
        double avg = sum / n;
        int taller = 0;
        for (int i = 0; i < n; i++) {
            if (heights[i] > avg) taller++;
        }
        System.out.printf("Average height: %.1f%n", avg);
        System.out.println("Taller than average: " + taller);
    }
}

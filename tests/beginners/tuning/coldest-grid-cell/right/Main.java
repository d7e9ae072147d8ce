import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Rows and columns: ");
        int rows = sc.nextInt();
        int cols = sc.nextInt();
        int[][] temps = new int[rows][cols];
        System.out.println("Temperatures:");
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++)
                temps[r][c] = sc.nextInt();

        int lowest = temps[0][0];
        int lowRow = 0, lowCol = 0;
        for (int r = 0; r < temps.length; r++) {
            for (int c = 0; c < temps[r].length; c++) {
                if (temps[r][c] < lowest) {
                    lowest = temps[r][c];
                    lowRow = r;
                    lowCol = c;
                }
            }
        }
        System.out.println("Coldest: " + lowest + " at row " + lowRow + ", column " + lowCol);
    }
}

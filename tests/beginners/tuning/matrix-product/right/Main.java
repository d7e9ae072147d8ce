import java.util.Scanner;

public class Main
{
    static Scanner in = new Scanner(System.in);

    static int[][] readMatrix(String name)
    {
        int[][] m = new int[2][2];
        System.out.println("Enter matrix " + name + " (2 x 2):");
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++)
                m[i][j] = in.nextInt();
        return m;
    }

    public static void main(String[] args)
    {
        int[][] a = readMatrix("A");
        int[][] b = readMatrix("B");
        int[][] c = new int[2][2];

        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++)
                for (int k = 0; k < 2; k++)
                    c[i][j] += a[i][k] * b[k][j];

        System.out.println("A x B =");
        for (int i = 0; i < 2; i++)
            System.out.println(c[i][0] + " " + c[i][1]);
    }
}

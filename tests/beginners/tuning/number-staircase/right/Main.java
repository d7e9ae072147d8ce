import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner input = new Scanner(System.in);
        System.out.print("Rows: ");
        int rows = input.nextInt();

        for (int row = 1; row <= rows; row++)
        {
            for (int col = 1; col <= row; col++)
            {
                System.out.print(col + " ");
            }
            System.out.println();
        }
    }
}

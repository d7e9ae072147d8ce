import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner sc = new Scanner(System.in);
        System.out.print("Height of the pyramid: ");
        int height = sc.nextInt();

        for (int i = 1; i <= height; i++)
        {
            // spaces
            for (int s = 0; s < height - i; s++)
            {
                System.out.print(" ");
            }
            // stars
            for (int k = 0; k < 2 * i + 1; k++)
            {
                System.out.println("*");
            }
            System.out.println();
        }
    }
}

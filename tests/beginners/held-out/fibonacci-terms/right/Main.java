import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner input = new Scanner(System.in);
        System.out.print("How many terms? ");
        int terms = input.nextInt();
        int first = 0;
        int second = 1;

        for (int i = 0; i < terms; i++)
        {
            System.out.print(first + " ");
            int next = first + second;
            first = second;
            second = next;
        }
        System.out.println();
    }
}

import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner input = new Scanner(System.in);
        System.out.print("Phrase: ");
        String phrase = input.nextLine();
        System.out.print("How many times? ");
        int times = input.nextInt();

        for (int i = 0; i < times; i++);
        {
            System.out.println(phrase);
        }
    }
}

import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner kb = new Scanner(System.in);
        int words = 0;
        System.out.print("Word (q to quit): ");
        String entry = kb.next();

        while (!entry.equals("q") || !entry.equals("Q"))
        {
            words++;
            System.out.println(entry + " has " + entry.length() + " letters");
            System.out.print("Word (q to quit): ");
            entry = kb.next();
        }
        System.out.println("You typed " + words + " words.");
    }
}

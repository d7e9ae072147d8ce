public class Main
{
    public static void printLine(int width)
    {
        for (int i = 0; i < width; i++)
        {
            System.out.print("=");
        }
        System.out.println();
    }

    public static void main(String[] args)
    {
        printLine(20);
        System.out.println("Welcome to CS 101");
        System.out.println("Room 14, Mondays");
        printLine(20);
    }
}

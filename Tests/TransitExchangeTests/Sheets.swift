/// Spreadsheets with invented content, under the headers that the real programs write.
///
/// In each of `plans`, Shop is under way, Cart is a part of it that is done, and Pay is a part that waits for Cart.
enum Sheets {
  static let jira = """
    Summary,Issue key,Issue id,Issue Type,Status,Project name,Priority,Resolution,Assignee,Created,Resolved,Fix versions,Due date,Labels,Labels,Inward issue link (Blocks),Outward issue link (Blocks),Parent,Parent summary,Status Category
    Pay,S-3,10003,Sub-task,To Do,Store,Highest,,user1,03/Apr/26 9:00 AM,,v2,05/Jan/27 12:00 AM,a,b,S-2,,10001,Shop,To Do
    Cart,S-2,10002,Bug,Done,Store,Medium,Done,,02/Apr/26 9:00 AM,09/Aug/26 4:30 PM,,,,,,S-3,10001,Shop,Done
    Shop,S-1,10001,Epic,Cooking,Store,Low,,,01/Apr/26 9:00 AM,,,,,,,,,,In Progress

    """

  static let jiraInSpanish = """
    Tipo de Incidencia,Clave de incidencia,ID de la incidencia,Resumen,Persona asignada,Prioridad,Estado,Resolución,Creada,Fecha de vencimiento,Enlace de incidencia entrante (Blocks),Principal
    Subtarea,S-3,10003,Pay,user1,Highest,Por hacer,,03/abr/26 9:00 a. m.,"05 ene 2027, 0:00",S-2,10001
    Error,S-2,10002,Cart,,Medium,Finalizada,Listo,02/abr/26 9:00 AM,,,10001
    Historia,S-1,10001,Shop,,Baja,En curso,,01/abr/26 9:00 AM,,,

    """

  static let jiraInPortuguese = """
    Resumo,Chave da item,ID da item,Tipo de item,Status,Prioridade,Responsável,Criado,Atualizado(a),Data limite,Link de item interno (Blocks),Chave pai
    Pay,S-3,10003,Tarefa,Tarefas pendentes,Highest,user1,03/fev/26 9:00 AM,03/set/26 9:00 AM,05/jan/27 12:00 AM,S-2,S-1
    Cart,S-2,10002,Bug,Concluído,Medium,,02/fev/26 9:00 AM,03/out/26 9:00 AM,,,S-1
    Shop,S-1,10001,História,Em andamento,Low,,01/fev/26 9:00 AM,03/dez/26 9:00 AM,,,

    """

  static let jiraInFrench = """
    Résumé,Clé de ticket,ID de ticket,Type de ticket,État,Priorité,Personne assignée,Création,Mise à jour,Date d'échéance,Lien du ticket sortant (Blocks),Parent,Clé parent
    Pay,S-3,10003,Sous-tâche,À faire,Highest,user1,03/juin/26 9:00 AM,05/août/26 2:47 PM,05/janv./27 12:00 AM,,10001,S-1
    Cart,S-2,10002,Tâche,Terminé(e),Medium,,02/juin/26 9:00 AM,15/juil./26 5:50 PM,,S-3,10001,S-1
    Shop,S-1,10001,Story,En cours,Low,,01/juin/26 9:00 AM,14/déc./26 3:34 AM,,,,

    """

  static let jiraInGerman = """
    Zusammenfassung;Vorgangsschlüssel;Vorgangs-ID;Vorgangstyp;Status;Priorität;Zugewiesene Person;Erstellt;Erledigt;Fälligkeitsdatum;Eingehende Vorgangsverknüpfung (Blocks);Übergeordnet
    Pay;S-3;10003;Task;Zu erledigen;Highest;user1;03/Mär/26 9:00 AM;;05.01.2027 00:00;S-2;10001
    Cart;S-2;10002;Fehler;Fertig;Mittel;;02/Mär/26 9:00 AM;09/Okt./26 4:30 PM;;;10001
    Shop;S-1;10001;Aufgabe;In Arbeit;Niedrig;;01/Mär/26 9:00 AM;;;;

    """

  static let linear = """
    ID,Team,Title,Status,Priority,Project,Assignee,Created,Completed,Canceled,Due Date,Parent issue,Project Milestone,UUID,Blocked by,Roadmaps
    S-3,Web,Pay,Todo,Urgent,Store,user1,2026-04-03T09:00:00.000Z,,,Tue Jan 05 2027 00:00:00 GMT+0000 (GMT),S-1,v2,33333333-3333-4333-8333-333333333333,S-2
    S-2,Web,Cart,Done,No priority,Store,,2026-04-02T09:00:00.000Z,2026-08-09T16:30:00.000Z,,,S-1,,22222222-2222-4222-8222-222222222222,
    S-1,Web,Shop,In Progress,Low,Store,,2026-04-01T09:00:00.000Z,,,,,,11111111-1111-4111-8111-111111111111,
    """

  static let asana = """
    Task ID,Created At,Completed At,Name,Section/Column,Assignee,Assignee Email,Due Date,Notes,Projects,Parent task,Blocked By (Dependencies),Blocking (Dependencies),Priority
    1200000001,2026-04-01,,Shop,Doing,,,,,Store,,,,Low
    1200000002,2026-04-02,2026-08-09,Cart,,,,,,,Shop,,1200000003,
    1200000003,2026-04-03,,Pay,,user1,user1@example.com,2027-01-05,,,Shop,1200000002,,Critical

    """

  static let notion = """
    Task name,Summary,Assign,Status,Due,Priority,Parent-task,Blocked by
    Pay,Take the money,user1,Not started,"January 2, 2027 → January 5, 2027",🔥 Urgent,Shop (https://example.com/Shop-1a2b?pvs=21),Cart (Tasks%201a/Cart%202b.md)
    Cart,,,Done,,,Shop (https://example.com/Shop-1a2b?pvs=21),
    Shop,,,In progress,,P3 - Low,,

    """

  static let plane = """
    "Project Name","Parent","Identifier","Name","State Name","Priority","Assignees","Target Date","Relations","Comments"
    "Store","S-1","S-3","Pay","Todo","urgent","[""user1""]","2027-01-05","[{""type"": ""blocked_by"", ""issue"": ""S-2"", ""direction"": ""outgoing""}]","[{""comment"": ""Soon"", ""created_by"": ""user2"", ""created_at"": ""2026-04-04 10:00:00""}]"
    "Store","S-1","S-2","Cart","Done","none","[]","","[{""type"": ""blocked_by"", ""issue"": ""S-3"", ""direction"": ""incoming""}]","[]"
    "Store","","S-1","Shop","In Progress","low","[]","","[]","[]"

    """

  static let plans = [jira, jiraInSpanish, jiraInPortuguese, jiraInFrench, jiraInGerman, linear, asana, notion, plane]

  static let gitLab = """
    Title,Issue ID,State,Assignee,Due Date,Created At (UTC),Closed At (UTC),Milestone,Labels,Time Estimate
    Crash,7,Closed,user1,2027-01-05,2026-04-01 23:30:00,2026-04-02 01:00:00,v2,"bug,ui",0

    """

  static let todoist = """
    TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,AUTHOR,RESPONSIBLE,DATE,DATE_LANG,TIMEZONE,DEADLINE
    meta,view_style=board,,,,,,,,,
    task,Repot @garden,The big pot,1,1,user1 (1),user2 (2),Jan 2 2027,en,Europe/London,2027-01-05
    note,Peat-free,,,,user1 (1),,,,,
    task,Buy compost,,4,2,user1 (1),,,en,Europe/London,
    ,,,,,,,,,,
    section,Doing,,,,,,,,,
    task,Water,,3,1,user1 (1),,every 2 days,en,Europe/London,

    """
}
